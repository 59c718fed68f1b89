"""What every package needs from the process: compiling, threads, arguments, limits, saving."""
