## Boost, kills and the crown

boost = Acelerar
key-Space = Espaço
boost-key = Segure { $keys } para acelerar
boost-pad = Segure um gatilho para acelerar
boost-touch = Encoste outro dedo para acelerar
boost-button = Segure a seta dupla para acelerar
footer-pause-p = P pausa
stat-time = Tempo
death-shut-in = { $by } encurralou você
feed-shut-in = { $by } encurralou { $name }
legend-prey = Você vence de frente
legend-threat = Você perde de frente
legend-crown = Vale mais { $points }
