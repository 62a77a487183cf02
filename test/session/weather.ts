import { call, result, user } from './spans';

export const ask = user('Weather?');
export const oslo = call('weather', { city: 'Oslo' }, 'c1');
export const rome = call('weather', { city: 'Rome' }, 'c2');
export const [rain, sun] = [result('rain', 'c1'), result('sun', 'c2')];
export const ONE_CALL = ['user: Weather?', 'call weather: {"city":"Oslo"}', 'result weather: rain', 'reply: Wet.'];
export const TWO_CALLS = ['user: Weather?', 'call weather: {"city":"Oslo"}', 'call weather: {"city":"Rome"}'];
