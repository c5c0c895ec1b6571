"""Files whose columns are the user's to map: CSV, spreadsheets, JSON and data frames."""
