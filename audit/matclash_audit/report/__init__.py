"""What an audit writes."""
