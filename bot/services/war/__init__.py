"""Major battles: starting one, giving orders, fighting its rounds and settling its end."""
