"""What a view can read, as data that survives `json.dumps`. `table.py` lists it all."""
