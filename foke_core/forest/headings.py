"""What a heading does in its lesson, and its words without the numbering."""

import re
from typing import Literal

from foke_core.language.cues import NEVER, Cue
from foke_core.language.scripts import HAN, word_count

# topic: teaches something new. sequel: goes on with the topic before it.
# overview: speaks of the whole lesson. aside: teaches nothing.
Role = Literal["topic", "sequel", "overview", "aside"]

_ASIDE = Cue(
    r"acknowledg\w+.*|credits|contributions|copyright.*|licen[cs]e|references|bibliography"
    r"|(?:further|suggested|required) readings?|see also|thanks?(?: you)?|(?:any )?questions"
    r"|(?:table of )?contents|agenda|outline|announcements|literatur|bibliograf[ií]a|références",
    es=r"(?:bibliografía|referencias|webgrafía)(?: .*)?|agradecimientos|créditos|licencia|fuentes"
    r"|(?:lecturas?|recursos|materiales|enlaces) "
    r"(?:recomendad|complementari|adicional|de interés)\w*"
    r"|para (?:saber más|ampliar|profundizar)|véase también|¡?(?:muchas )?gracias(?: por .*)?"
    r"|¿?(?:preguntas|dudas)|(?:índice|tabla) de contenidos?|contenidos?|índice|sumario|avisos",
    zh=r"参考(?:文献|资料|书目)|(?:拓展|扩展|延伸|推荐|课外)(?:阅读|资料)|致谢|版权.*|目录|提纲|大纲"
    r"|(?:谢谢|感谢).{0,4}|答疑|(?:主要|本[章节讲课])内容",
)
_OVERVIEW = Cue(
    r"(?:\w+ )?(?:summary|recap|objectives|overview|takeaways|glossary)|about|untitled|home|index"
    r"|(?:chapter|section|lesson|formula|unit) review|review|key \w+|learning (?:outcomes|goals)"
    r"|intro(?:duction)?|conclusions?|terminology|vocabulary|definitions|readme|notes|slides"
    r"|(?:practice |review )?(?:exercises|problems)|practice|homework|quiz|next steps|today"
    r"|(?:powerpoint )?presentation|main|lesson|lecture|what you will learn|before you start"
    r"|resumen|résumé|zusammenfassung|introducci[oó]n|einleitung|ejercicios|exercices|übungen",
    es=r"(?:resumen|síntesis|repaso|introducción|presentación|conclusión|conclusiones|objetivos?)"
    r"(?: (?:del?|al?) (?:la |esta |este )?(?:tema|unidad|capítulo|lección|clase|curso|módulo))?"
    r"|(?:objetivos|resultados) (?:de aprendizaje|didácticos|generales|específicos)"
    r"|(?:en|a modo de) resumen|resumen (?:final|general)"
    r"|(?:ideas|conceptos|términos|palabras|puntos) (?:clave|principales)s?|glosario|vocabulario"
    r"|(?:ejercicios|problemas|actividades|preguntas|cuestiones)(?: "
    r"(?:propuest|final|práctic|complementari"
    r"|de (?:repaso|refuerzo|aplicación|ampliación|autoevaluación|aprendizaje))\w*)?"
    r"|definiciones|autoevaluación|cuestionario|prácticas?|tareas?|deberes|apuntes|diapositivas|recapitulación"
    r"|repaso (?:final|general)|antes de empezar|sin título",
    zh=r"(?:本[章节讲课]|单元|课[堂后程前]|章末|内容|知识)?"
    r"(?:小结|总结|概述|概要|提要|摘要|回顾|导读|导入|要点|复习|练习|习题|作业|思考|自测|测验)"
    r"(?:[与和及]?(?:练习|思考|习题|讨论|复习|提高|作业|展望))?题?"
    r"|(?:学习|教学|课程|本[章节讲课])(?:目标|目的|要求|重点)|重点[与和]?难点|引言|前言|导言|绪论|简介"
    r"|结论|结语|关键(?:词|术语|概念)|术语表?|词汇表|课件|讲义|演示文稿\d*",
)
_SEQUEL = Cue(
    r"(?:another|even|note|notes|tip|warning|caution|bonus|more on|notation|solution|try it"
    r"|activity|demo|step \d+|slide \d+|page \d+|some cautions|continued)\b.*"
    r"|(?:\w+ )?examples?(?: [\d.]+)?(?::.*)?|.* example:.*|.* examples|examples? of .*"
    r"|.*\(review\)",
    es=r"(?:otro ejemplo|nota|observación|observaciones|recuerda|atención|importante"
    r"|consejo|solución|demostración|continuación|actividad|ejercicio)(?::.*)?"
    r"|(?:ejemplos?|(?:ejercicio|problema|caso)s? (?:resuelto|práctico)s?"
    r"|(?:ejercicio|problema|actividad|paso|diapositiva|página) \d+)\b.*",
    zh=r"(?:典型)?(?:例题?|示例|实例|案例|练习|习题|步骤|活动|幻灯片)"
    r"\s*[\d.一二三四五六七八九十-]*(?:[：:\s].*)?"
    r"|.*(?:举例|示例)|(?:例题|案例)(?:分析|解析|讲解)|(?:注意|提示|说明|解答?|证明|想一想|试一试)(?:[：:].*)?",
)
# Code, output, a bullet point or an address that was the largest text on its slide.
_NOT_WORDS = re.compile(r"@\w+\.|https?:|>>>|[;{}]$|\w ?= ?['\"\[]|(?:\d[^\d]+){4}")
_UNIT = r"(?:chapter|lesson|lecture|week|unit|module|section|part|topic|session|lab|method|day)"
_NUMERAL = r"[\d一二三四五六七八九十]+"
_NUMBERING = Cue(
    rf"^(?:{_UNIT}\s*\d+[a-z]?(?:\.\d+)*\b[\s:.)–—-]*|\d+(?:\.\d+)+[.:]?\s+|\d{{1,2}}[.:)]\s+"
    r"|\d{1,2}\s+[–—-]\s+|0\d\s+|[IVX]+\.\s+|[•*–-]\s+|but\.\.\.\s*)",
    es=r"^(?:(?:tema|unidad(?: didáctica)?|ud|capítulo|lección|semana|módulo|bloque|clase|sesión"
    r"|parte|sección)\s*(?:\d+(?:\.\d+)*|[IVX]+)\b[\s:.)–—-]*"
    r"|\d+(?:\.\d+)*\.?-\s+|[a-h]\)\s+)",
    zh=rf"^(?:第\s*{_NUMERAL}\s*(?:章|节|讲|课时?|单元|周|部分|篇)|(?:单元|模块|专题|项目|任务){_NUMERAL}(?![{HAN}])"
    rf"|[一二三四五六七八九十]+[、．.]|[（(]{_NUMERAL}[）)]|§?\s*\d+(?:\.\d+)+(?![\d.])"
    rf"|\d{{1,2}}(?:[、．）]|[.\s](?=[{HAN}])))[\s：:、.．—-]*",
)
_TRAILER = Cue(
    r"\s*(?:\{#[^}]*\}|\((?:cont\w*\.?'?d?|fixed|part \w+|\d+(?:/\d+)?)\)|[.…!]+|(?<=\S):)\s*$",
    zh=r"\s*(?:[。！：]+|[（(](?:续|[上中下一二三四五]|\d+)[）)])\s*$",
)
# Its sentences are tasks, and so define nothing.
EXERCISES = Cue(
    NEVER,
    es="ejercicio|problemas|actividad|autoevaluación|preguntas|cuestion|tarea",
    zh="练习|习题|思考|作业|自测|测验",
)
HAS_WORD = Cue(r"[^\W\d_]{2}", zh=f"[{HAN}]")


def role_of(heading: str) -> Role:
    name = tidy(heading)
    if _ASIDE().fullmatch(name.rstrip("?？")):
        return "aside"
    if _OVERVIEW().fullmatch(name):
        return "overview"
    shouted = heading.endswith("!") and word_count(name) == 1
    if shouted or heading.startswith("•") or _SEQUEL().fullmatch(name) or _NOT_WORDS.search(name):
        return "sequel"
    return "topic" if HAS_WORD().search(name) else "sequel"


def tidy(heading: str) -> str:
    """Without numbering, shouting or closing marks."""
    name = _NUMBERING().sub("", " ".join(heading.split())[:200])
    while (shorter := _TRAILER().sub("", name)) != name:
        name = shorter
    return name.capitalize() if name.isupper() and " " in name else name
