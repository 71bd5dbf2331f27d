"""A slider over a default lmplot of 100 points: the peer for a lesson."""

import numpy as np
import pandas as pd
import seaborn as sns
import streamlit as st

random = np.random.default_rng(0)
actual = random.normal(10, 2, 100)
predicted = random.normal(actual, st.slider("Noise", 1, 100, 20))
table = pd.DataFrame({"actual": actual, "predicted": predicted})
st.pyplot(sns.lmplot(table, x="actual", y="predicted").figure)
