import unittest

import numpy as np
from numpy.testing import assert_allclose

# This runs the cells of weather.ipynb.
import weather

# Three days at two stations.
TABLE = np.array([[10.0, 20.0], [14.0, 22.0], [12.0, 30.0]])


class WeatherTest(unittest.TestCase):
    def test_warmest(self):
        self.assertEqual(weather.warmest, 21.5)

    def test_station_means(self):
        assert_allclose(weather.station_means(TABLE), [12, 24])

    def test_anomalies(self):
        assert_allclose(weather.anomalies(TABLE), [[-2, -4], [2, -2], [0, 6]])
