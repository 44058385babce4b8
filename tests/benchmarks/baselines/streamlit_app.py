"""The baseline boards in Streamlit."""

import streamlit as st
from plain_boards import BOARDS

st.set_page_config(layout="wide")
p_kill = st.slider("P_kill", 0.0, 1.0, float(st.query_params.get("p_kill", 0.5)), 0.01)
html, figures = BOARDS[st.query_params["board"]](p_kill)
st.html(html)
for at, (column, figure) in enumerate(zip(st.columns(len(figures)), figures, strict=True)):
    column.plotly_chart(figure, key=f"chart-{at}")
