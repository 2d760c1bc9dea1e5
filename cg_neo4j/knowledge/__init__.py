"""From sentence graphs to statements, and to the terms that sentences share."""
