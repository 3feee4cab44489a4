pools: {blood: 8, sweat: 8, tears: 8}
