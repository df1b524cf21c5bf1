"""Card files in CSV, TSV and XLSX, read into the same located entries as YAML."""
