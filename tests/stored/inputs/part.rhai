export const K = 100;
