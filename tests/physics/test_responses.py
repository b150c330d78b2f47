"""Spectra, phasors, power and far fields, on both back ends."""

import responses
from checks import tests_of

Responses = tests_of(responses)
