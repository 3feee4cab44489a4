deck: {blue: 25, yellow: 15, green: 2}
