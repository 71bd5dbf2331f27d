"""The dashboard as it is usually written: the peer for an upload."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import streamlit as st

if file := st.file_uploader("Predictions"):
    table = pd.read_csv(file)
    models = list(table.columns[1:])
    logs = table.apply(np.log1p)
    scores = {
        label: [np.sqrt(np.mean((values["actual"] - values[name]) ** 2)) for name in models]
        for label, values in (("RMSE", table), ("RMSLE", logs))
    }
    st.text(" ".join(map(str, scores["RMSE"])))
    for label, heights in scores.items():
        figure = plt.figure()
        plt.bar(models, heights)
        plt.title(f"{label} Comparison")
        st.pyplot(figure)
    for name in models:
        st.pyplot(sns.lmplot(table, x="actual", y=name).figure)
