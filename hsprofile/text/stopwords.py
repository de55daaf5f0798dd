"""Function words that the paper's tokeniser drops. The paper names no list. Saved models depend on these."""

_ENGLISH = """
a about above after again against all am an and any are aren't as at be because been before being below between both
but by can can't could couldn't did didn't do does doesn't doing don't down during each few for from further had
hadn't has hasn't have haven't having he her here hers herself him himself his how i i'd i'll i'm i've if in into is
isn't it it's its itself just me more most my myself no nor not now of off on once only or other our ours ourselves
out over own same she she's should shouldn't so some such than that that's the their theirs them themselves then there
these they this those through to too under until up very was wasn't we were weren't what when where which while who
whom why will with won't would wouldn't you you'd you'll you're you've your yours yourself yourselves
"""
_SPANISH = """
a al algo algunas algunos ante antes como con contra cual cuando de del desde donde durante e el él ella ellas ellos
en entre era eran eres es esa esas ese eso esos esta está estaba estamos están estar estas estás este esto estos estoy
fue fueron ha había han has hasta hay he hemos la las le les lo los más me mi mí mis mucho muchos muy nada ni no nos
nosotras nosotros nuestra nuestras nuestro nuestros o os otra otras otro otros para pero poco por porque que qué quien
quienes se sea ser será sí sin sobre sois somos son soy su sus también tanto te tenemos tengo ti tiene tienen tienes
todo todos tu tú tus un una uno unos vosotras vosotros vuestra vuestro y ya yo
"""

STOP_WORDS = {"en": frozenset(_ENGLISH.split()), "es": frozenset(_SPANISH.split())}
