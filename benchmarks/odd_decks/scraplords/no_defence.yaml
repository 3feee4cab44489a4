deck: {patch: 0, car_door: 0, guard_dog: 0, escape_hatch: 0, hush_money: 0}
