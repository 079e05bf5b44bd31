refused-blocked = Isso não é permitido aqui.
mode-hunt = Caçada
about-hunt = Três minutos com renascimentos. Acelere para fechar os rivais: cada abate pontua, e a coroa vale o dobro.
mode-cup = Copa
about-cup = Rodadas de vários modos e mapas para até dezesseis. Um ponto por rival que cair antes de você e outro por abate.
