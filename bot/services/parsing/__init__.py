"""Reading what people type or upload. Nothing here touches the database."""
