## The journey and its medals

journey = Viaje
journey-about = { $count } etapas, cada una con una idea nueva y tres medallas. El bronce abre la siguiente.
journey-begin = Empieza aquí
journey-done = { $done } de { $count } etapas
journey-complete = ¡Has terminado el viaje!
stage-new = Nueva
stage-locked = Cerrada
stage-locked-about = Una medalla en la etapa anterior abre esta.
medals = Medallas
medal-counts = { $gold } oro · { $silver } plata · { $bronze } bronce
medal-bronze = Bronce
medal-silver = Plata
medal-gold = Oro
no-medal = Sin medalla
goal-score = Consigue { $figure } para el bronce.
goal-survive = Aguanta { $figure } para el bronce.
goal-fastest = Gana en { $figure } o menos para el bronce.
figure-moves = { $count } jugadas
figure-seconds = { $whole } s
figure-tenths = { $whole },{ $tenths } s
your-result = Tu resultado
not-finished = Sin ganar
guided-medal = Con la ruta a la vista se gana como mucho el bronce.
next-stage = Siguiente etapa
retry-stage = Otro intento
