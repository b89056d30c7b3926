"""A census on a Dask cluster, saved on this machine as it goes.

python examples/cluster.py tcp://127.0.0.1:8786 100
"""

import sys

from distributed import Client

import warnsdorff_rs as w

if __name__ == "__main__":
    address, size = sys.argv[1], int(sys.argv[2])
    with Client(address) as client:
        print(w.census(size, executor=client.get_executor(), store="runs.db"))
