"""The rows of pandas, Polars and Arrow tables, told apart without importing their libraries."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from newsloom.errors import InputError
from newsloom.models import Article
from newsloom.readers.tables.columns import distinct_names, map_columns


def items_of(source: Any) -> Iterable[Any]:
    """One item for each article, in a table, any other iterable or a single document."""
    if isinstance(source, str | Mapping | Article):
        return [source]
    if hasattr(source, "itertuples"):
        return _pandas_rows(source)
    if hasattr(source, "iloc"):  # A pandas Series is a row or a column.
        is_row = "title" in source or "text" in source
        return [source.to_dict()] if is_row else list(source.astype(object).fillna(""))
    if hasattr(source, "iter_rows"):  # Polars
        return (row for row in source.iter_rows(named=True))
    if hasattr(source, "to_batches"):  # Arrow
        return arrow_rows(source.to_batches())
    if not isinstance(source, Iterable) or isinstance(source, bytes):
        raise InputError(f"expected texts, dicts or Articles, not {type(source).__name__}")
    return source


def arrow_rows(batches: Iterable[Any]) -> Iterator[dict[str, Any]]:
    """Nanoseconds, which pandas writes, are dropped: Python's own times cannot hold them."""
    import pyarrow

    for batch in batches:
        fields = [
            field.with_type(pyarrow.timestamp("us", field.type.tz))
            if pyarrow.types.is_timestamp(field.type) and field.type.unit == "ns"
            else field
            for field in batch.schema
        ]
        yield from batch.cast(pyarrow.schema(fields), safe=False).to_pylist()


def _pandas_rows(frame: Any) -> Iterator[dict[str, Any]]:
    """An index is a column too, if it has a name of its own or holds the only dates."""
    names = [str(name) for name in frame.columns]
    levels = list(frame.index.names)
    if levels == [None] and frame.index.dtype.kind == "M":
        levels = [None if map_columns(names, {}).fields["date"] else "date"]
    kept = [at for at, name in enumerate(levels) if name is not None and str(name) not in names]
    header = distinct_names([*names, *(str(levels[at]) for at in kept)])
    for index, *cells in frame.itertuples(name=None):
        cells += [index[at] if len(levels) > 1 else index for at in kept]
        yield dict(zip(header, cells, strict=True))
