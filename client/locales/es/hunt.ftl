## Boost, kills and the crown

boost = Acelerar
key-Space = Espacio
boost-key = Mantén { $keys } para acelerar
boost-pad = Mantén un gatillo para acelerar
boost-touch = Apoya otro dedo para acelerar
boost-button = Mantén la flecha doble para acelerar
footer-pause-p = P pausa
stat-time = Tiempo
death-shut-in = { $by } te encerró
feed-shut-in = { $by } encerró a { $name }
legend-prey = Ganas de frente
legend-threat = Pierdes de frente
legend-crown = Vale { $points } más
