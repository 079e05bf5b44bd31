## Lines that teach, each shown once

lesson-eat = Vá até a comida. Cada uma faz você crescer.
lesson-wall = Parede à frente! Vire antes de chegar.
lesson-wrap = Esta borda é aberta: você sai do outro lado.
lesson-portal = Um portal leva ao seu gêmeo com a mesma letra.
lesson-item = Um item especial! Pegue antes que suma.
lesson-hazard = O chão marcado tira sua saúde.
lesson-hunger = Você está com fome. Coma para recuperar a saúde.
lesson-closing = O chão que pisca vai virar parede.
lesson-rivals = Não bata a cabeça em outras cobras.
lesson-tail = Você está ficando longa. Cuidado com a própria cauda.
lesson-ghost = A cobra pálida é uma gravação. Ela não toca em você.
