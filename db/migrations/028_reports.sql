UPDATE matches SET version = version WHERE pk = 0;
