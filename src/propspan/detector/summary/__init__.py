"""Who uses which technique, and is it changing: rates by group and period from saved results.

Results are read once. `grouping` and `periods` say where each article belongs, and `ledger` keeps
its counts on disk, so memory does not grow with the number of articles. `intervals` then resamples
one group at a time. `api.summarise` ties these together, and `tables` and `html` write the outcome.
"""
