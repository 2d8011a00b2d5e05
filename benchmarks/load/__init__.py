"""The parts of `./run bench`: a server under real load, beside what it is compared with."""
