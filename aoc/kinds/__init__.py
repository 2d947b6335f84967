"""One module for each kind of solution.

Each has `run(job, process)`, which is called in a worker and yields an outcome for each of the
job's parts. If it raises, the parts that are left get the error; if it ends, they are unsolved.
"""
