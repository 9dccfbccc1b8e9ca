"""The screens outside a battle."""
