## The journey and its medals

journey = Jornada
journey-about = { $count } etapas, cada uma com uma ideia nova e três medalhas. O bronze abre a seguinte.
journey-begin = Comece aqui
journey-done = { $done } de { $count } etapas
journey-complete = Você terminou a jornada!
stage-new = Nova
stage-locked = Fechada
stage-locked-about = Uma medalha na etapa anterior abre esta.
medals = Medalhas
medal-counts = { $gold } ouro · { $silver } prata · { $bronze } bronze
medal-bronze = Bronze
medal-silver = Prata
medal-gold = Ouro
no-medal = Sem medalha
goal-score = Faça { $figure } para o bronze.
goal-survive = Aguente { $figure } para o bronze.
goal-fastest = Vença em até { $figure } para o bronze.
figure-moves = { $count } jogadas
figure-seconds = { $whole } s
figure-tenths = { $whole },{ $tenths } s
your-result = Seu resultado
not-finished = Sem vitória
guided-medal = Com a rota à vista ganha-se no máximo o bronze.
next-stage = Próxima etapa
retry-stage = Tentar de novo
