pools: {blood: 90, sweat: 80, tears: 60}
rules: {opening_limit: 5, raise_limit: 3}
