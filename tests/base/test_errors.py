import pickle

from scorpion import (
    sgn,
)


def test_errors_pickle_with_their_details():
    (bad,) = sgn.loads('[Deal "5"]\n7H>2', strict=False)
    twin = pickle.loads(pickle.dumps(bad.error))
    assert (type(twin), str(twin), vars(twin)) == (type(bad.error), str(bad.error), vars(bad.error))
