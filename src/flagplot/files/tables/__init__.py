"""CSV files, workbooks and pasted cells, read and written."""
