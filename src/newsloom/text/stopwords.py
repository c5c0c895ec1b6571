"""Words that say nothing about what a text is about, in folded spelling."""

_ENGLISH = """
a about above after again against all also am an and any are as at be because been before being
below between both but by can could d did do does doing down during each few for from further had
has have having he her here hers herself him himself his how i if in into is it its itself just ll
m may me might more most must my myself no nor not now of off on once only or other our ours
ourselves out over own re s said same say says shall she should so some such t than that the their
theirs them themselves then there these they this those through to too under until up ve very was
we were what when where which while who whom whose why will with would you your yours yourself
"""
_CHINESE = """
的 地 得 了 着 过 是 在 和 与 及 或 也 都 就 还 又 而 但 但是 并 并且 且 被 把 将 对
对于 关于 向 从 到 于 以 为 为了 因为 所以 由 由于 如果 虽然 这 那 这个 那个 这些 那些 这样
那样 此 其 该 之 所 等 等等 我 你 他 她 它 我们 你们 他们 她们 它们 自己 有 没有 不 没 很
更 最 已 已经 正在 会 要 能 可 可以 一个 一 个 中 上 下 后 前 时 内 里 吗 呢 吧 啊 呀
么 什么 怎么 说 称 表示 据 以及 其中 进行 通过 同时 此外 目前 让 给 来 去 则 即 才 却 再
至 就是 还是 不是 日 月 年
"""
STOPWORDS = frozenset(_ENGLISH.split() + _CHINESE.split())
