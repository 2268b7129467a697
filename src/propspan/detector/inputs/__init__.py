"""Users' files as a stream of articles: documents and tables, alone or in folders.

`finding` and `sources` turn names into files, and `formats` knows them by their suffixes.
`articles` opens each file and hands it to its reader. A document (see `documents`) is one article.
A table (`json_lines`, `delimited`, `workbook`, `parquet`) has one in each row.
"""
