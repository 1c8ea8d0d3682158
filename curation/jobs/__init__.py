"""What a worker does. `schedule` lists the jobs."""
