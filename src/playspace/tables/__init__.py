"""The schemas of the tables, their Parquet files, and the labels of designs."""
