"""What people see: the chart, the panels and the battle sheet."""
