"""Read spreadsheets: CSV and its kin, and Excel's workbooks."""
