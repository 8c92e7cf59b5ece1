"""The paper's two agents. `rfa` is as the authors' code behaves, and `rfa:paper` as they write."""

from .destination_hungry import Dha
from .route_focus import Rfa

__all__ = ["Dha", "Rfa"]
