from newsloom.text.clauses import clause_runs


def runs(sentence):
    return [sentence[start:end] for start, end in clause_runs(sentence)]


def test_a_run_of_clauses_neither_drops_a_condition_nor_ends_on_one():
    sentence = "如果台风周一登陆福建，机场将取消全部航班，铁路部门将停开沿海列车。"
    assert runs(sentence) == ["如果台风周一登陆福建，机场将取消全部航班", sentence]


def test_a_link_to_the_sentence_before_is_left_off():
    assert set(runs("然而，青河大桥周一起封闭维修。")) == {"青河大桥周一起封闭维修。"}
