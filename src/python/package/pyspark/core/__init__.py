"""Spark 4 keeps four of the modules here, and programs import them by either name."""

import sys

from .. import broadcast, context, files, rdd

sys.modules.update({f"{__name__}.{own.__name__.rpartition('.')[2]}": own for own in (broadcast, context, files, rdd)})
