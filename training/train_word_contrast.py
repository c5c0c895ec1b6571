"""Learn which changes of one word change the sense, from model-written pairs.

    python training/train_word_contrast.py

Pairs that the thesaurus lists as synonyms or opposites are left out, as the checker never asks
about them. The figures come from five folds of the pairs.
"""

import numpy as np
from checking.edits import word_pairs
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict

from newsloom.checking.score.gates import SYNONYM
from newsloom.text.meaning.contrast import CONTRASTING, WEIGHTS, pair_features
from newsloom.text.meaning.thesaurus import relate
from newsloom.text.tokens import stem


def fit(lang):
    rows, differs = [], []
    for one, sign, other in word_pairs():
        listed, _, opposed = relate([stem(one)], [stem(other)])
        if one.isascii() == (lang == "en") and listed < SYNONYM and not opposed:
            rows.append(pair_features(stem(one), stem(other)))
            differs.append(sign == "/")
    differs, model = np.array(differs), LogisticRegression(fit_intercept=False, max_iter=500)
    folds = KFold(5, shuffle=True, random_state=0)
    chances = cross_val_predict(model, rows, differs, cv=folds, method="predict_proba")[:, 1]
    print(
        f"{lang} {len(rows)} pairs  AUC {roc_auc_score(differs, chances):.3f}"
        f"  changes found {np.mean(chances[differs] > CONTRASTING):.2f}"
        f"  synonyms taken for changes {np.mean(chances[~differs] > CONTRASTING):.2f}"
    )
    return model.fit(rows, differs).coef_[0].round(4)


if __name__ == "__main__":
    np.savez_compressed(WEIGHTS, en=fit("en"), zh=fit("zh"))
