"""Domains, ledgers and wages."""
