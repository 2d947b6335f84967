"""Standing between a Python solution and the world, for the length of one job.

However the solution reaches for its input it gets the job's, and it cannot post to the site.
"""
