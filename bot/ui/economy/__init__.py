"""Cards and forms for domains, ledgers, payments and wages."""
