"""What runs in worker processes. Nothing here imports Discord or SQLAlchemy, which keeps workers small."""
