"""What a view can ask the debugger to do. `table.py` lists it all."""
