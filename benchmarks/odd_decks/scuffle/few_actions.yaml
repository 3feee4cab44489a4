deck: {blue: 4, yellow: 4, green: 4}
