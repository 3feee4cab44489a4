deck: {takedown: 5, escape: 3, reversal: 2, defense: 4, near_fall_2: 1, near_fall_3: 1, momentum: 2, wild: 1, pin: 1,
       near_fall_4: 0, comeback: 0, cut_em: 0, scramble: 0, clone: 0, stalling: 0, mat_beast: 0, feet_to_back: 0}
rules: {hand_size: 5}
