"""The archive's SQLite file. Functions here take a connection and leave transactions to callers."""
