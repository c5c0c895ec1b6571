"""A storyline linker after NSEM (Zhou, Guo and He, NAACL 2018). Only `settings` is light."""
