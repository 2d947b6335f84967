"""The kinds of solution: telling them apart, running each, and reading what it prints.

`ways.py` decides how a job is run. A worker then calls `run(job, process)` of the module that it
chose, which yields an outcome for each part. If that raises, the parts that are left get the error.
"""
