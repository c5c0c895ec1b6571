"""The names that the GeoNames extract lacks: provinces by its codes, and everyday country names."""

REGIONS = {
    "CN": """
        01=Anhui,安徽 02=Zhejiang,浙江 03=Jiangxi,江西 04=Jiangsu,江苏 05=Jilin,吉林
        06=Qinghai,青海 07=Fujian,福建 08=Heilongjiang,黑龙江 09=Henan,河南 10=Hebei,河北
        11=Hunan,湖南 12=Hubei,湖北 13=Xinjiang,新疆 14=Tibet,西藏 15=Gansu,甘肃 16=Guangxi,广西
        18=Guizhou,贵州 19=Liaoning,辽宁 20=Inner_Mongolia,内蒙古 21=Ningxia,宁夏
        22=Beijing,北京 23=Shanghai,上海 24=Shanxi,山西 25=Shandong,山东 26=Shaanxi,陕西
        28=Tianjin,天津 29=Yunnan,云南 30=Guangdong,广东 31=Hainan,海南 32=Sichuan,四川
        33=Chongqing,重庆""",
    "US": """
        CA=California,加州,加利福尼亚 TX=Texas,得州,得克萨斯,德克萨斯 FL=Florida,佛罗里达
        NY=New_York_State,纽约州 WA=Washington_State,华盛顿州 IL=Illinois,伊利诺伊
        OH=Ohio,俄亥俄 PA=Pennsylvania,宾州,宾夕法尼亚 MA=Massachusetts,马萨诸塞
        MI=Michigan,密歇根 CO=Colorado,科罗拉多 AZ=Arizona,亚利桑那 NV=Nevada,内华达
        HI=Hawaii,夏威夷""",
    "GB": """
        ENG=England,英格兰 SCT=Scotland,Scottish,苏格兰 WLS=Wales,Welsh,威尔士
        NIR=Northern_Ireland,北爱尔兰""",
    "CA": """
        01=Alberta 02=British_Columbia 03=Manitoba 04=New_Brunswick 05=Newfoundland
        07=Nova_Scotia 08=Ontario,安大略 09=Prince_Edward_Island 10=Quebec,魁北克
        11=Saskatchewan 12=Yukon""",
    "AU": """
        02=New_South_Wales,新南威尔士 03=Northern_Territory 04=Queensland,昆士兰
        05=South_Australia 06=Tasmania 07=Victoria,维多利亚 08=Western_Australia""",
    "DE": """
        01=Baden-Württemberg 02=Bavaria,巴伐利亚 05=Hesse 06=Lower_Saxony
        07=North_Rhine-Westphalia 08=Rhineland-Palatinate 09=Saarland 10=Schleswig-Holstein
        11=Brandenburg 13=Saxony 15=Thuringia""",
    "IN": """
        02=Andhra_Pradesh 03=Assam 09=Gujarat 10=Haryana 13=Kerala 16=Maharashtra 19=Karnataka
        21=Odisha 23=Punjab 24=Rajasthan 25=Tamil_Nadu 28=West_Bengal 33=Goa 34=Bihar
        35=Madhya_Pradesh 36=Uttar_Pradesh 38=Jharkhand 40=Telangana""",
    "ES": "51=Andalusia 52=Aragon 56=Catalonia 58=Galicia 59=Basque_Country 53=Canary_Islands",
    "IT": """
        04=Campania 07=Lazio 08=Liguria 09=Lombardy 12=Piedmont 13=Puglia 14=Sardinia 15=Sicily
        16=Tuscany 20=Veneto""",
    "FR": "28=Normandy 53=Brittany 93=Provence 94=Corsica",
    "JP": "12=Hokkaido,北海道 47=Okinawa,冲绳",
}
COUNTRY_NAMES = """
US=US,USA,America,American,United_States_of_America,美方
GB=UK,Britain,British,Great_Britain,英方 CN=Chinese,我国,中方 NL=Netherlands,Holland,Dutch
RU=Russian,俄罗斯 KR=South_Korean,Korea,Korean,韩国 KP=North_Korean,朝鲜 AE=UAE,Emirati,阿联酋
CZ=Czech,Czech_Republic TR=Turkish,Türkiye FR=French DE=German ES=Spanish IT=Italian
JP=Japanese IN=Indian CA=Canadian AU=Australian,澳洲 BR=Brazilian MX=Mexican IE=Irish
PT=Portuguese PL=Polish SE=Swedish NO=Norwegian DK=Danish FI=Finnish CH=Swiss AT=Austrian
BE=Belgian GR=Greek HU=Hungarian RO=Romanian UA=Ukrainian IL=Israeli IR=Iranian,伊朗 IQ=Iraqi
SY=Syrian SA=Saudi,沙特 EG=Egyptian KE=Kenyan NG=Nigerian ZA=South_African GH=Ghanaian
ET=Ethiopian PK=Pakistani AF=Afghan ID=Indonesian,印尼 TH=Thai VN=Vietnamese
PH=Philippine,Filipino MY=Malaysian AR=Argentine CL=Chilean PE=Peruvian CO=Colombian
MA=Moroccan TW=台湾 HK=香港 MO=Macau,澳门
"""
CONTINENTS = """
AF=Africa,African,非洲 AS=Asia,Asian,亚洲 EU=Europe,European,欧洲 NA=North_America,北美,北美洲
SA=South_America,南美,南美洲 OC=Oceania,大洋洲
"""
