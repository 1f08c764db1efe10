"""What a seat may order or report."""
