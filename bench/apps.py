"""The quarter of the corpus's apps that no rule was written or fitted on."""

KEPT_ASIDE = frozenset(
    {"FileRoller", "Gedit", "KCalc", "SQLiteBrowser", "XfceSettings"}
    | {"Datasette", "Streamlit", "SwaggerUi"}
    | {"KeyboardSetupAssistant"}
)
