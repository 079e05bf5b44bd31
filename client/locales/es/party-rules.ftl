refused-blocked = Eso no está permitido aquí.
mode-hunt = Caza
about-hunt = Tres minutos con reapariciones. Acelera para cortar el paso a tus rivales: cada baja puntúa, y la corona vale el doble.
mode-cup = Copa
about-cup = Rondas de muchos modos y mapas para hasta dieciséis. Un punto por cada rival al que sobrevives y otro por cada baja.
