"""Write detections for people and for programs, and read saved ones back.

`formats` lists the formats and is the one way to write them. `records` is the dict form that JSON
holds, and `tables` the flat rows that CSV, Excel and Parquet share. No writer keeps more than a few
articles in memory, and none needs the model, so `saved` results can become any other format.
"""
